#!/bin/bash
# The manual and the OpenAPI document list exactly the problems that the code can raise.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."

# A problem is made from a status and a title, such as kNotFound, "Not found".
raised=$(grep -rPzoh --include='*.cpp' --include='*.h' \
  '(Problem( \w+)?[({]|return \{)\s*(http::)?k\w+,\s*"\K[A-Z][^"]*' api engine |
  tr '\0 ' '\n-' | tr '[:upper:]' '[:lower:]' | sort -u)

diff -u --label code <(echo "$raised") --label schemas/openapi/api.json <(
  jq -r '.components.schemas.Problem.properties.type.enum[] | ltrimstr("urn:adjutant:problem:")' \
    schemas/openapi/api.json | sort)
diff -u --label code <(echo "$raised") --label docs/api.md <(
  grep -Po '^\| [45]\d\d \| .\K[a-z-]+' docs/api.md | sort)
