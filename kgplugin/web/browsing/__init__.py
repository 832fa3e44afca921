"""What the page uses: the current runs, held in memory with the review decisions applied, as JSON."""
