"""Many players at once, for `solrace load` and the benchmark.

The generator may share its cores with the server that it measures. So it knows no rules, builds
each move's frame once for all who play it, and decodes only the messages that it waits for.
"""
