"""What sets a period apart: story graphs, bursts and themes."""
