"""The offline table: the real cogs and store on a simulated Discord."""
