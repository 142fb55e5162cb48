# Real programs in `shell run`, at the price of Docker's own confinement of the shell worker:
#   docker compose -f docker-compose.yml -f deploy/bubblewrap.yml up
services:
  shell-worker:
    environment:
      SHELL_SANDBOX: bubblewrap
    security_opt:
      # Docker's profiles forbid new namespaces and mounts, and its masked paths forbid a fresh /proc.
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
