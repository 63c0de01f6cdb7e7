"""Generated from protos/showring/v1 by `make protos`."""
