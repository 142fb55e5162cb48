# The virtual shell, with Docker's own confinement of the shell worker left whole:
#   docker compose -f docker-compose.yml -f deploy/virtual.yml up -d
services:
  shell-worker:
    environment:
      SHELL_SANDBOX: virtual
    security_opt: !override ['no-new-privileges:true']
