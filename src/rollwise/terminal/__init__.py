"""The `rollwise` command: plain lines that suit a terminal, a pipe and a screen reader."""
