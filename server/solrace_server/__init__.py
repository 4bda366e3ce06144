"""The server. Nothing in this package is public: use `solrace serve` and the protocol."""
