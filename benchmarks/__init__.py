"""Speed, measured in CPU time per *loop* so that figures from different machines compare."""
