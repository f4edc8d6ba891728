# Sourced by the scripts that compile a program against the package's last debug build.
# It sets `build`, `discern_flags` and `discern_objects`.

build=${BUILD_DIR:-.build/debug}
[ -e "$build/Modules/Discern.swiftmodule" ] || { echo "run 'swift build' first" >&2; exit 2; }

discern_flags=(-swift-version 6 -warnings-as-errors -I "$build/Modules"
  -load-plugin-executable "$build/DiscernPlugin-tool#DiscernPlugin")

discern_objects=()
for module in Discern Discern{Macros,Schema,HTTP,Models,Forms,JSON,Testing,OpenAPI,Codegen}; do
  # The map leaves out stale objects of files that no longer exist.
  while read -r object; do discern_objects+=("$object"); done \
    < <(grep -o '"object" *: *"[^"]*"' "$build/$module.build/output-file-map.json" | cut -d '"' -f 4 | sed 's|\\/|/|g' | grep '\.swift\.o$')
done
