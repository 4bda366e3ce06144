"""Every message as a typed struct, by direction, and the two codecs that carry them."""
