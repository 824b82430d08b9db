#include "association_rules/mdl_cuts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "enumeration/transaction_database.hpp"

namespace entail {
namespace {

/// The class frequencies of a set of objects, with an incrementally updated entropy.
class ClassHistogram {
 public:
  ClassHistogram(std::size_t class_count, std::span<const double> weighted_logs)
      : counts_(class_count), weighted_logs_(weighted_logs) {}

  void add_object(Column::Cell class_index) {
    const std::size_t count = ++counts_[class_index];
    weighted_log_sum_ += weighted_logs_[count] - weighted_logs_[count - 1];
    present_count_ += count == 1 ? 1 : 0;
    ++size_;
  }
  void remove_object(Column::Cell class_index) {
    const std::size_t count = counts_[class_index]--;
    weighted_log_sum_ -= weighted_logs_[count] - weighted_logs_[count - 1];
    present_count_ -= count == 1 ? 1 : 0;
    --size_;
  }

  /// Returns the entropy in bits, times the number of objects.
  [[nodiscard]] double get_information() const { return weighted_logs_[size_] - weighted_log_sum_; }
  /// Returns the entropy in bits, times the number of classes that occur.
  [[nodiscard]] double get_model_cost() const {
    return static_cast<double>(present_count_) * get_information() / static_cast<double>(size_);
  }
  [[nodiscard]] std::size_t get_present_count() const { return present_count_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::vector<std::size_t> counts_;
  std::span<const double> weighted_logs_;
  double weighted_log_sum_ = 0;
  std::size_t present_count_ = 0;
  std::size_t size_ = 0;
};

/// A split of the values [`begin`, `end`) after the value `cut`.
struct ValueSplit {
  double gain = 0;
  std::size_t begin = 0;
  std::size_t cut = 0;
  std::size_t end = 0;
};

/// Returns the best split of the values [`begin`, `end`), if the MDL criterion accepts it.
/// `classes` has the classes of the objects of each value, and `left` is empty.
std::optional<ValueSplit> find_best_split(const PackedLists& classes, std::size_t begin,
                                          std::size_t end, ClassHistogram left) {
  ClassHistogram right = left;
  for (std::size_t index = classes.offsets[begin]; index < classes.offsets[end]; ++index) {
    right.add_object(classes.values[index]);
  }
  if (right.get_present_count() < 2) return std::nullopt;
  const double information = right.get_information();
  const auto class_count = static_cast<double>(right.get_present_count());
  // The second and third terms are log2(3^class_count - 2), without overflow.
  const double fixed_cost =
      std::log2(static_cast<double>(right.size() - 1)) + (class_count * std::log2(3.0)) +
      std::log2(1 - (2 * std::pow(3.0, -class_count))) - right.get_model_cost();
  ValueSplit best{0, begin, begin, end};
  double best_cost = 0;
  for (std::size_t value = begin; value < end; ++value) {
    for (const Column::Cell class_index : classes.get_list(value)) {
      left.add_object(class_index);
      right.remove_object(class_index);
    }
    const double gain = information - left.get_information() - right.get_information();
    if (left.size() == 0 || right.size() == 0 || gain <= best.gain) continue;
    best = {gain, begin, value, end};
    best_cost = fixed_cost + left.get_model_cost() + right.get_model_cost();
  }
  return best.gain > best_cost ? std::optional(best) : std::nullopt;
}

}  // namespace

MdlDiscretizer::MdlDiscretizer(std::vector<Column::Cell> classes)
    : classes_(std::move(classes)), weighted_logs_(classes_.size() + 1) {
  for (const Column::Cell class_index : classes_) {
    if (class_index != Column::kMissing) class_count_ = std::max(class_count_, class_index + 1UZ);
  }
  for (std::size_t count = 1; count < weighted_logs_.size(); ++count) {
    weighted_logs_[count] = static_cast<double>(count) * std::log2(static_cast<double>(count));
  }
}

std::vector<std::size_t> MdlDiscretizer::find_cuts(const Column& column,
                                                   std::size_t max_count) const {
  const PackedLists classes = group_by_key(column.values.size(), [&](const auto& add_pair) {
    for (std::size_t object = 0; object < classes_.size(); ++object) {
      if (column.is_missing(object) || classes_[object] == Column::kMissing) continue;
      add_pair(column.cells[object], classes_[object]);
    }
  });
  std::vector<ValueSplit> splits;
  const auto add_split = [&](std::size_t begin, std::size_t end) {
    const auto split = find_best_split(classes, begin, end, {class_count_, weighted_logs_});
    if (split) splits.push_back(*split);
  };
  add_split(0, classes.size());
  std::vector<std::size_t> cuts;
  while (!splits.empty() && cuts.size() < max_count) {
    const auto best = std::ranges::max_element(splits, {}, &ValueSplit::gain);
    const ValueSplit split = *best;
    splits.erase(best);
    cuts.push_back(split.cut);
    add_split(split.begin, split.cut + 1);
    add_split(split.cut + 1, split.end);
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace entail
