"""What servers and clients both know: the rules, the messages and the words. No I/O."""
