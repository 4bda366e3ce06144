"""The games. Every function here also runs on a board whose hidden cards are `??`."""
