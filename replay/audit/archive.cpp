// Anyone could have made the file. The message is not packed, so it cannot swell as it is read.
#include "replay/audit/archive.h"

#include <capnp/serialize.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "replay/codec/packed.h"
#include "rules/text.h"
#include "schemas/archive.capnp.h"

namespace adjutant::replay {
namespace {

using Stored = schemas::Archive;

constexpr std::string_view kMagic =
    "\x89"
    "ADJARC\n";

[[noreturn]] void refuse(std::string_view problem) {
  throw Error(Error::Kind::damaged, fmt::format("the archive is damaged: {}", problem));
}

capnp::Data::Reader data_of(std::string_view bytes) {
  return {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()};
}

void put(Stored::Event::Builder out, const ArchivedEvent& event) {
  out.setTime(event.time.time_since_epoch().count());
  out.setAudience(event.entry.audience);
  out.setAuthor(event.entry.author);
  out.setLeafHash(data_of(journal::bytes_of(event.leaf_hash)));
  if (event.withheld) {
    out.setWithheld(data_of(journal::bytes_of(*event.withheld)));
    return;
  }
  auto shown = out.initShown();
  shown.setSalt(data_of(journal::bytes_of(event.salt)));
  shown.setPayload(data_of(event.entry.payload));
}

void put(Stored::Branch::Builder out, const ArchivedBranch& branch) {
  out.setName(branch.name);
  out.setParent(branch.parent);
  out.setShared(branch.shared);
  out.setCheckpoint(branch.checkpoint);
  out.setTitle(branch.card.title);
  out.setArchived(branch.card.archived);
  out.setAt(branch.card.at.number);
  out.setChange(branch.card.change);
  auto events = out.initEvents(branch.events.size());
  for (unsigned i = 0; i < events.size(); ++i) put(events[i], branch.events[i]);
}

std::string get(capnp::Text::Reader in) {
  std::string text = text_of(in);
  if (!rules::is_utf8(text)) refuse("some of its text is not UTF-8");
  return text;
}

std::string get(capnp::Data::Reader in) { return {in.begin(), in.end()}; }

template <class Array>
Array get_fixed(capnp::Data::Reader in) {
  Array bytes{};
  if (in.size() != bytes.size()) refuse("a hash or a salt has the wrong length");
  std::copy(in.begin(), in.end(), bytes.begin());
  return bytes;
}

ArchivedEvent get(Stored::Event::Reader in) {
  ArchivedEvent event{.time = journal::Time(std::chrono::milliseconds(in.getTime())),
                      .entry = {text_of(in.getAudience()), text_of(in.getAuthor())},
                      .leaf_hash = get_fixed<journal::Hash>(in.getLeafHash())};
  if (in.isWithheld()) {
    event.withheld = get_fixed<journal::Hash>(in.getWithheld());
  } else if (in.isShown()) {
    event.salt = get_fixed<journal::Salt>(in.getShown().getSalt());
    event.entry.payload = get(in.getShown().getPayload());
  } else {
    refuse("an event is neither shown nor withheld");
  }
  return event;
}

ArchivedBranch get(Stored::Branch::Reader in) {
  ArchivedBranch branch{
      .name = get(in.getName()),
      .parent = get(in.getParent()),
      .shared = in.getShared(),
      .checkpoint = get(in.getCheckpoint()),
      .card = {get(in.getTitle()), in.getArchived(), {in.getAt()}, get(in.getChange())}};
  for (const auto event : in.getEvents()) branch.events.push_back(get(event));
  return branch;
}

Archive get(Stored::Reader in) {
  if (in.getFormat() > schemas::ARCHIVE_FORMAT) {
    throw Error(Error::Kind::newer_format,
                fmt::format("the archive is in format version {}, and this program reads up to "
                            "version {}",
                            in.getFormat(), schemas::ARCHIVE_FORMAT));
  }
  if (in.getFormat() == 0) refuse("it has no format version");
  Archive archive{get(in.getGame()), get(in.getLine()), get(in.getVerifierKey())};
  if (in.hasDiceSeed()) archive.dice_seed = get(in.getDiceSeed());
  const auto branches = in.getBranches();
  if (branches.size() > journal::kMaxBranchesPerGame) {
    refuse(fmt::format("it is over the limit of {} branches", journal::kMaxBranchesPerGame));
  }
  for (const auto branch : branches) archive.branches.push_back(get(branch));
  return archive;
}

}  // namespace

const ArchivedEvent& ArchivedBranch::at(Position position) const {
  return events.at(position - shared - 1);
}

journal::Record ArchivedBranch::record(Position position) const {
  const ArchivedEvent& event = at(position);
  const journal::Entry& entry = event.entry;
  return {position, event.time, entry.audience, entry.author, event.salt, entry.payload};
}

journal::Leaf ArchivedBranch::leaf(Position position) const {
  journal::Leaf leaf = journal::leaf_of(record(position));
  leaf.commitment = at(position).withheld.value_or(leaf.commitment);
  return leaf;
}

bool looks_like_an_archive(std::string_view bytes) { return bytes.starts_with(kMagic); }

std::string write_archive(const Archive& archive) {
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<Stored>();
  out.setFormat(schemas::ARCHIVE_FORMAT);
  out.setGame(archive.game);
  out.setLine(archive.line);
  out.setVerifierKey(archive.verifier_key);
  if (archive.dice_seed) out.setDiceSeed(data_of(*archive.dice_seed));
  auto branches = out.initBranches(archive.branches.size());
  for (unsigned i = 0; i < branches.size(); ++i) put(branches[i], archive.branches[i]);

  const kj::Array<capnp::word> words = capnp::messageToFlatArray(message);
  return std::string(kMagic).append(words.asChars().begin(), words.asChars().size());
}

Archive read_archive(std::string_view bytes) {
  if (!looks_like_an_archive(bytes)) {
    throw Error(Error::Kind::damaged, "this is not an Adjutant archive");
  }
  bytes.remove_prefix(kMagic.size());
  if (bytes.empty() || bytes.size() % sizeof(capnp::word) != 0) refuse("it is cut short");
  auto words = kj::heapArray<capnp::word>(bytes.size() / sizeof(capnp::word));
  std::memcpy(words.asBytes().begin(), bytes.data(), bytes.size());

  // Each word is read once, so pointers that share a target cannot multiply the work.
  capnp::ReaderOptions limits;
  limits.traversalLimitInWords = 2 * words.size();
  try {
    capnp::FlatArrayMessageReader message(words, limits);
    if (message.getEnd() != words.end()) refuse("something follows its end");
    return get(message.getRoot<Stored>());
  } catch (const kj::Exception&) {
    refuse("it is cut short, or its structure is broken");
  }
}

}  // namespace adjutant::replay
