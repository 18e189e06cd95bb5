"""The command's exit codes."""

DONE = 0
#: A level was not proved, or a replay did not verify.
NOT_SHOWN = 1
BAD_INPUT = 2
# As a shell reports a death by SIGINT or SIGPIPE.
INTERRUPTED = 130
CLOSED_PIPE = 141
