"""The engine service: the rules over gRPC. It holds only caches."""
