"""Markov chains, hidden Markov models and reinforcement learning."""
