"""Who plays whom, on which deals, and what the results say."""
