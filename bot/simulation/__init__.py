"""`trailboss simulate`: a mission played many times by its programs."""
