# Runs biome, with these arguments, in each of the project's folders that has a biome.json.
set -e
cd ../../..
for settings in service/*/web/biome.json examples/*/biome.json tests/*/biome.json; do
  (cd "$(dirname "$settings")" && biome "$@")
done
