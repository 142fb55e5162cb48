#!/bin/sh
# Adds a fresh value to .env for each of the stack's secrets that has none. It changes no line that is there.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C

touch .env
chmod go-rwx .env
if [ "$(tr -d '\000' <.env | wc -c)" -ne "$(wc -c <.env)" ]; then
  echo '.env is saved as UTF-16, which Docker cannot read. Save it as UTF-8 and run this again.' >&2
  exit 1
fi

# Sees through a byte-order mark, Windows line ends, `export`, quotes and a comment in place of the value.
has_value() {
  tr -d "\357\273\277\r\"'" <.env | grep -Eq "^[[:blank:]]*(export[[:blank:]]+)?$1[[:blank:]]*=([^[:blank:]]|[[:blank:]]+[^#[:blank:]])"
}

for name in WORLD_INTERFACE_KEY WORLD_ADMIN_KEY POSTGRES_PASSWORD REDIS_PASSWORD SEARXNG_SECRET BROWSERLESS_SECRET; do
  if has_value "$name"; then continue; fi
  if [ -n "$(tail -c 1 .env)" ]; then echo >>.env; fi
  echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >>.env
  echo "Wrote $name to .env"
done
