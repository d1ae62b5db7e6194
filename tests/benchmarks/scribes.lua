-- wrk's script: each thread posts the actions of its games in order, taking the games in turn.
--
-- Its argument is a plan, written by driver/scribes.py, with one of these on each line:
--   header NAME VALUE
--   keys PREFIX                     send an Idempotency-Key with each request
--   pause MILLISECONDS              wait before each request
--   game THREAD PATH OFFSET FILE    FILE has an action on each line, the next at byte OFFSET

local threads = {}
local games = {}
local headers = {}
local key_prefix

-- These are global so that `done` can read them.
sent, created, refused, failed, last_error = 0, 0, 0, 0, ""

function setup(thread)
  table.insert(threads, thread)
  thread:set("number", #threads)
end

local settings = {}

function settings.header(words)
  local name, value = words:match("(%S+) (.*)")
  headers[name] = value
end

function settings.keys(prefix)
  key_prefix = prefix .. "-" .. number .. "-"
end

function settings.pause(words)
  local milliseconds = tonumber(words)
  delay = function() return milliseconds end
end

-- Actions are read as they are sent: wrk starts its first threads while it prepares the others.
function settings.game(words)
  local thread, path, offset, name = words:match("(%d+) (%S+) (%d+) (.*)")
  if tonumber(thread) ~= number then return end
  local file = assert(io.open(name))
  file:seek("set", tonumber(offset))
  table.insert(games, { path = path, file = file })
end

function init(arguments)
  headers["Host"] = wrk.headers["Host"]
  for line in io.lines(arguments[1]) do
    local setting, words = line:match("(%S+) (.*)")
    settings[setting](words)
  end
end

local function next_action(file)
  local action = file:read("*l")
  if action then return action end
  file:seek("set", 0)
  return file:read("*l")
end

local inspected = false

function request()
  -- wrk asks its first thread for one request that it only inspects.
  if number == 1 and not inspected then
    inspected = true
    return wrk.format("GET", "/")
  end
  local game = games[sent % #games + 1]
  sent = sent + 1
  if key_prefix then headers["Idempotency-Key"] = key_prefix .. sent end
  return wrk.format("POST", game.path, headers, next_action(game.file))
end

function response(status, _, body)
  if status == 201 then
    created = created + 1
    return
  end
  last_error = status .. " " .. body
  if status == 422 then
    refused = refused + 1
  else
    failed = failed + 1
  end
end

local function total(name)
  local sum = 0
  for _, thread in ipairs(threads) do sum = sum + thread:get(name) end
  return sum
end

function done(summary, latency)
  local errors = summary.errors
  for _, thread in ipairs(threads) do io.stderr:write(thread:get("last_error")) end
  print(string.format(
    '{"seconds": %f, "sent": %d, "created": %d, "refused": %d, "broken": %d, "p50": %f, "p99": %f}',
    summary.duration / 1e6, total("sent"), total("created"), total("refused"),
    total("failed") + errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1e6, latency:percentile(99) / 1e6))
end
