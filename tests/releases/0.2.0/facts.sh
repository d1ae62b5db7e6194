# shellcheck shell=bash disable=SC2034
photo='/games/ybmtkbsx39a2g6/branches/main/photos/ca910ddf34758a6f1cac27e8e4bec62dd2dd521f659f20ea80c87ded70726fdc'
in_play='/games/ybmtkbtgqm60ft/branches/seven'
retry_body='{"do": "note", "text": "Tea"}'
retry_key='tea'
retry_gave='["a15",47]'
verifier_key='adjutant+01421763+AZEJ1M6P679UG/FTIfOXIcjr9salkRl3RWQcc32ZddOC'
