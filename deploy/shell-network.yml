# Gives the shell worker the route to the outside that SHELL_ALLOW_HOSTS needs. Sandboxes still have no network of their
# own: the worker's proxy connects them to the listed hosts and to nothing else.
#   docker compose -f docker-compose.yml -f deploy/shell-network.yml up -d
services:
  shell-worker:
    environment:
      SHELL_WORKER_ROUTE: outside
    networks: [outside]
    extra_hosts: ['host.docker.internal:host-gateway']
