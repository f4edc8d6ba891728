# Sourced by the scripts that try a generated client on a real server. It sets `work`, and stops the
# process `server` when the script ends.

source scripts/built-modules.sh
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; } 2>/dev/null || true; rm -rf "$work"' EXIT

# await COMMAND...: waits up to a minute for it to succeed, while the server lives.
await() {
  for _ in $(seq 300); do
    "$@" && return
    kill -0 "$server" 2>/dev/null || break
    sleep 0.2
  done
  echo "the server did not start" >&2
  cat "$work/server.log" >&2
  return 1
}

# build_client URL PROGRAM [OPTION...]: generates from the URL, and links that with the program as $work/run.
build_client() {
  "$build/discern-cli" generate "$1" --name API --output "$work/client" "${@:3}"
  swiftc "${discern_flags[@]}" -module-name Client -wmo "$work"/client/*.swift "$2" \
    Tests/GeneratedClients/Expectations.swift "${discern_objects[@]}" -o "$work/run"
}
