"""The networks. PyTorch only."""
