#include "journal/merkle.h"

#include <algorithm>
#include <bit>

namespace adjutant::journal::merkle {
namespace {

constexpr std::string_view kLeafPrefix{"\x00", 1};
constexpr char kNodePrefix = '\x01';

// The leaves [begin, end) under one node of the tree.
struct Span {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

// A node's left child holds the largest power of two that leaves something for the right.
std::uint64_t split(Span span) { return span.begin + std::bit_floor(span.end - span.begin - 1); }

// A way down the tree: the node reached, and the siblings passed, the lowest first.
struct Descent {
  Span reached;
  std::vector<Span> siblings;
};

// Goes towards leaf `index` until `arrived` says so.
Descent descend(std::uint64_t index, std::uint64_t size, const std::function<bool(Span)>& arrived) {
  Descent descent{.reached = {0, size}};
  Span& span = descent.reached;
  while (!arrived(span)) {
    const std::uint64_t middle = split(span);
    if (index < middle) {
      descent.siblings.push_back({middle, span.end});
      span.end = middle;
    } else {
      descent.siblings.push_back({span.begin, middle});
      span.begin = middle;
    }
  }
  std::reverse(descent.siblings.begin(), descent.siblings.end());
  return descent;
}

Descent descend_to_leaf(std::uint64_t index, std::uint64_t size) {
  return descend(index, size, [](Span span) { return span.end - span.begin == 1; });
}

// Reaches the highest node that ends where the old tree does.
Descent descend_to_old_edge(std::uint64_t old_size, std::uint64_t size) {
  return descend(old_size - 1, size, [old_size](Span span) { return span.end == old_size; });
}

std::vector<Hash> peaks_of(const Nodes& nodes, Span span) {
  std::vector<Hash> peaks;
  while (span.begin < span.end) {
    const std::uint64_t width = std::bit_floor(span.end - span.begin);
    span.begin += width;
    peaks.push_back(nodes(span.begin, std::countr_zero(width)));
  }
  return peaks;
}

Hash join_peaks(const std::vector<Hash>& peaks) {
  if (peaks.empty()) return sha256("");
  Hash hash = peaks.back();
  for (auto peak = peaks.rbegin() + 1; peak != peaks.rend(); ++peak) hash = node_hash(*peak, hash);
  return hash;
}

Proof hashes_of(const Nodes& nodes, const std::vector<Span>& spans) {
  Proof proof;
  for (const Span span : spans) proof.push_back(join_peaks(peaks_of(nodes, span)));
  return proof;
}

}  // namespace

Hash leaf_hash(std::string_view leaf) { return sha256(kLeafPrefix, leaf); }

Hash node_hash(const Hash& left, const Hash& right) {
  std::array<std::uint8_t, 1 + kHashBytes> prefixed{kNodePrefix};
  std::copy(left.begin(), left.end(), prefixed.begin() + 1);
  return sha256(bytes_of(prefixed), bytes_of(right));
}

bool verify_inclusion(const Hash& leaf, std::uint64_t index, std::uint64_t size, const Proof& proof,
                      const Hash& root) {
  if (index >= size) return false;
  const std::vector<Span> siblings = descend_to_leaf(index, size).siblings;
  if (proof.size() != siblings.size()) return false;

  Hash hash = leaf;
  for (std::size_t i = 0; i < proof.size(); ++i) {
    const bool on_left = siblings[i].end <= index;
    hash = on_left ? node_hash(proof[i], hash) : node_hash(hash, proof[i]);
  }
  return hash == root;
}

bool verify_consistency(std::uint64_t old_size, const Hash& old_root, std::uint64_t new_size,
                        const Hash& new_root, const Proof& proof) {
  if (old_size == 0 || old_size > new_size) return false;
  const Descent descent = descend_to_old_edge(old_size, new_size);
  // A proof leaves out the node reached when that is the old root itself.
  const bool starts_at_old_root = descent.reached.begin == 0;
  if (proof.size() != descent.siblings.size() + (starts_at_old_root ? 0 : 1)) return false;

  auto next = proof.begin();
  Hash old_hash = starts_at_old_root ? old_root : *next++;
  Hash new_hash = old_hash;
  for (const Span sibling : descent.siblings) {
    const Hash& hash = *next++;
    if (sibling.begin < old_size) {
      old_hash = node_hash(hash, old_hash);
      new_hash = node_hash(hash, new_hash);
    } else {
      new_hash = node_hash(new_hash, hash);
    }
  }
  return old_hash == old_root && new_hash == new_root;
}

Proof prove_inclusion(const Nodes& nodes, std::uint64_t index, std::uint64_t size) {
  return hashes_of(nodes, descend_to_leaf(index, size).siblings);
}

Proof prove_consistency(const Nodes& nodes, std::uint64_t old_size, std::uint64_t new_size) {
  Descent descent = descend_to_old_edge(old_size, new_size);
  std::vector<Span>& spans = descent.siblings;
  if (descent.reached.begin != 0) spans.insert(spans.begin(), descent.reached);
  return hashes_of(nodes, spans);
}

Frontier::Frontier(const Nodes& nodes, std::uint64_t size)
    : size_(size), peaks_(peaks_of(nodes, {0, size})) {}

std::vector<Hash> Frontier::add(const Hash& leaf) {
  ++size_;
  std::vector<Hash> completed;
  completed.reserve(std::countr_zero(size_) + 1);
  completed.push_back(leaf);
  for (int merges = std::countr_zero(size_); merges > 0; --merges) {
    completed.push_back(node_hash(peaks_.back(), completed.back()));
    peaks_.pop_back();
  }
  peaks_.push_back(completed.back());
  return completed;
}

Hash Frontier::root() const { return join_peaks(peaks_); }

}  // namespace adjutant::journal::merkle
