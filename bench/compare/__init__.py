"""solrace on both of its stores, beside Colyseus and a bare echo: `python -m bench.compare`."""
