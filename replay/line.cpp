// Reading a line. What changes one is in line/.
#include "replay/line.h"

#include <algorithm>
#include <charconv>

#include "replay/codec/codec.h"
#include "replay/error.h"
#include "replay/line/read_back.h"
#include "replay/line/state.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kReadAhead = 32;

ActionId read_id(std::string_view name) {
  if (name.starts_with('a') || name.starts_with('A')) name.remove_prefix(1);
  ActionId id;
  std::from_chars(name.data(), name.data() + name.size(), id.number);
  return id;
}

}  // namespace

const rules::CellSet* cell_entered(const Play& play) {
  if (play.action.verb != "chart" || play.effects().empty()) return nullptr;
  return std::get_if<rules::CellSet>(&*(play.effects().end() - 1));
}

std::shared_ptr<const Log> log_of(const std::vector<journal::Entry>& entries, journal::Time time) {
  return std::make_shared<const Log>(
      [&entries, time](Position after, Position upto, const auto& visit) {
        for (Position position = after + 1; position <= upto; ++position) {
          const journal::Entry& entry = entries.at(position - 1);
          if (!visit({position, time, entry.audience, entry.author, {}, entry.payload})) return;
        }
      });
}

const Play& Line::State::play(ActionId id) const {
  if (const Play* known = chronicle[id].play()) return *known;
  // Whoever has just read one action and now wants the next is likely to want more.
  const bool in_order = id.number > 1 && chronicle[{id.number - 1}].play() != nullptr;
  const ActionId upto =
      std::min(ActionId{id.number + (in_order ? kReadAhead : 0)}, chronicle.last());
  *decoded += decode_plays(chronicle, id, upto);
  return *chronicle[id].play();
}

rules::Battle Line::State::before(ActionId id) const {
  if (id > chronicle.last()) return battle;
  ActionId next = Chronicle::snapshot_before(id);
  const bool bookmarked = bookmark && bookmark->next >= next && bookmark->next <= id;
  rules::Battle folded = bookmarked ? bookmark->battle : chronicle.snapshot(id);
  if (bookmarked) next = bookmark->next;
  fold_effects(chronicle, next, {id.number - 1}, folded, nullptr);
  return folded;
}

Line::Line() : state_(std::make_unique<State>()) {}
Line::Line(const Line& other) : state_(std::make_unique<State>(*other.state_)) {}
Line::Line(Line&& other) noexcept = default;
Line& Line::operator=(const Line& other) { return *this = Line(other); }
Line& Line::operator=(Line&& other) noexcept = default;
Line::~Line() = default;

const Opened& Line::opened() const { return *state_->opened; }
Position Line::head() const { return state_->head; }
bool Line::has_secrets() const { return state_->has_secrets; }
ActionId Line::last() const { return state_->chronicle.last(); }
const rules::Battle& Line::battle() const { return state_->battle; }
const std::set<ActionId>& Line::waiting() const { return *state_->index.waiting; }
const std::set<ActionId>& Line::flagged() const { return *state_->index.flagged; }
const std::set<ActionId>& Line::disputed() const { return *state_->index.disputed; }
const rules::Charts& Line::first_cells() const { return *state_->index.first_cells; }
ActionId Line::inherited() const { return state_->inherited; }
std::optional<std::uint64_t> Line::seed() const { return state_->seed; }

const rules::System& Line::system() const {
  if (state_->system == nullptr) throw Error(Error::Kind::damaged, "the game has no opening event");
  return *state_->system;
}

const Play& Line::operator[](ActionId id) const {
  if (!id || id > last()) throw Error(Error::Kind::not_found, "there is no action " + spell(id));
  return state_->play(id);
}

ActionId Line::labelled(std::string_view label) const {
  if (label.empty()) return {};
  return state_->index.labelled(rules::lower(rules::composed(label)));
}

const Play& Line::find(std::string_view name) const {
  const ActionId id = rules::looks_like_an_id(name) ? read_id(name) : labelled(name);
  // A secret that had no visible effect is not there, as far as this reader knows.
  if (id && id <= last() && ((*this)[id].seen || !(*this)[id].told.empty())) return (*this)[id];
  if (rules::looks_like_an_id(name)) {
    throw Error(Error::Kind::not_found, "there is no action " + rules::in_quotes(name));
  }
  std::vector<std::string> known;
  state_->index.labels.visit([&](const std::string& label, const Index::Holders& holders) {
    if (!holders.empty()) known.push_back(label);
  });
  std::sort(known.begin(), known.end());
  throw Error(Error::Kind::not_found, rules::unknown("label", name, known));
}

ActionId Line::shared_with(const Line& other) const {
  return state_->chronicle.shared_with(other.state_->chronicle);
}

rules::Battle Line::before(ActionId id) const { return state_->before(std::max(id, ActionId{1})); }

void Line::walk(ActionId first,
                const std::function<bool(const Play&, const rules::Battle&)>& visit) const {
  rules::Battle battle = before(first);
  for (ActionId id = std::max(first, ActionId{1}); id <= last(); id = id.next()) {
    const Play& play = state_->play(id);
    if (!visit(play, battle)) return;
    rules::apply(battle, play.effects());
  }
}

void Line::walk_battle(ActionId first,
                       const std::function<bool(ActionId, const rules::Battle&)>& visit) const {
  rules::Battle battle = before(first);
  fold_effects(state_->chronicle, std::max(first, ActionId{1}), last(), battle,
               [&](ActionId id) { return visit(id, battle); });
}

ActionId Line::shortly_before(rules::Turn turn) const {
  return state_->chronicle.shortly_before(turn);
}

std::vector<ActionId> Line::warned(ActionId upto, std::size_t most) const {
  return state_->chronicle.warned(upto, most);
}

bool Line::ever_entered(const rules::Cell& cell) const {
  return state_->index.entries->contains(cell);
}

ActionId Line::first_to_read(const rules::Cell& cell) const {
  const ActionId* first =
      state_->index.first_readers.find(cell_hash(cell.chart, cell.row, cell.column));
  return first != nullptr ? *first : ActionId{};
}

void Line::pass_over(Position position) { state_->head = std::max(state_->head, position); }

Line Line::milestone(Position position) const {
  const auto& milestones = *state_->milestones;
  const auto later = std::partition_point(milestones.begin(), milestones.end(),
                                          [&](const auto& one) { return one->head <= position; });
  Line line;
  if (later != milestones.begin()) *line.state_ = **(later - 1);
  return line;
}

std::size_t Line::weight() const {
  constexpr std::size_t kBytesOfAnEmptyLine = 8'000;
  const std::size_t decoded = std::min<std::size_t>(*state_->decoded, last().number);
  return kBytesOfAnEmptyLine + state_->chronicle.weight() + decoded * KeptPlay::kDecodedBytes;
}

}  // namespace adjutant::replay
