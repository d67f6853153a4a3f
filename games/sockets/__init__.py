"""A table's WebSocket: forms come in, and the regions of the page that changed go out."""
