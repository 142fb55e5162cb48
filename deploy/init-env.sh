#!/bin/sh
# Adds a fresh value to .env for each of the stack's secrets that has none, and checks HOST. It changes no line that is there.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C

touch .env
chmod go-rwx .env
if [ "$(tr -d '\000' <.env | wc -c)" -ne "$(wc -c <.env)" ]; then
  echo '.env is saved as UTF-16, which Docker cannot read. Save it as UTF-8 and run this again.' >&2
  exit 1
fi

# The last value that a name is given. Sees through a byte-order mark, Windows line ends, `export`, quotes and comments.
value_of() {
  tr -d "\357\273\277\r\"'" <.env |
    sed -En "s/[[:blank:]]+#.*//; s/[[:blank:]]+\$//; s/^[[:blank:]]*(export[[:blank:]]+)?$1[[:blank:]]*=[[:blank:]]*//p" |
    grep . | tail -n 1
}

add() {
  if [ -n "$(tail -c 1 .env)" ]; then echo >>.env; fi
  echo "$1=$2" >>.env
}

for name in WORLD_INTERFACE_KEY WORLD_ADMIN_KEY POSTGRES_PASSWORD REDIS_PASSWORD SEARXNG_SECRET BROWSERLESS_SECRET; do
  if [ -n "$(value_of "$name")" ]; then continue; fi
  add "$name" "$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
  echo "Wrote $name to .env"
done

# Docker publishes a port only on an IP address. A later line wins over an earlier one.
host=$(value_of HOST | tr '[:upper:]' '[:lower:]')
case $host in
  localhost)
    add HOST 127.0.0.1
    echo 'Wrote HOST=127.0.0.1 to .env, since Docker cannot publish a port on the name localhost'
    ;;
  *:* | *\$*) ;;
  *[!0-9.]*)
    echo "HOST in .env is the name $host, but Docker needs an IP address: 127.0.0.1, 0.0.0.0 or one of this machine's." >&2
    exit 1
    ;;
esac
