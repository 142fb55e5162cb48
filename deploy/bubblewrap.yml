# Insists on bubblewrap, and filters none of the shell worker's system calls. The stack does not need this file
# unless deploy/seccomp.json is too narrow for your programs:
#   docker compose -f docker-compose.yml -f deploy/bubblewrap.yml up -d
services:
  shell-worker:
    environment:
      SHELL_SANDBOX: bubblewrap
    # Added to the stack's own list, where Compose refuses a repeat. The engine takes the last `seccomp`.
    security_opt: [seccomp=unconfined]
