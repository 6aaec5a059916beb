"""Features, Thinc wrappers and registered architectures."""
