# shellcheck shell=bash disable=SC2034
in_play='/games/ybn8z8kdj4r64r/branches/seven'
retry_body='{"do": "note", "text": "Tea"}'
retry_key='tea'
retry_gave='["a15",46]'
verifier_key='adjutant+244e0ffc+AVUJtegmQc11PYqLmICLyA8txZYqgyXGW7ILMqbMqcz/'
