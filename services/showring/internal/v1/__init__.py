"""Generated from protos/showring/internal/v1 by `make protos`."""
