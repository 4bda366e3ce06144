"""The fault drill: real players on real nodes, while nodes and Redis are made to fail."""
