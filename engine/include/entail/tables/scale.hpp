// Conceptual scales, which map the values of a column to attributes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "entail/model/context.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The specification of a scale. `Scaling` computes the fields that are left at their defaults.
struct Scale {
  enum class Kind : std::uint8_t {
    automatic,
    yes_no,        ///< `smokes`
    dichotomic,    ///< `smokes` and `not smokes`
    nominal,       ///< `cap=red`
    bins,          ///< `age<=30`, `30<age<=45` and `age>45`
    ordinal,       ///< `size>=M`, or `age>30` with cuts
    interordinal,  ///< `size<=M` and `size>=M`
    custom,        ///< The attributes of a context whose objects are the column's values.
    set,           ///< `languages=Go` for each item of a cell such as `Go;SQL`
  };

  /// How bins, ordinal and interordinal scales partition the value range.
  enum class Discretization : std::uint8_t {
    none,       ///< Each value is a separate level.
    cuts,       ///< Each of `values` is the inclusive upper bound of a bin.
    quantiles,  ///< Into `bin_count` bins of approximately equal frequency.
    width,      ///< Into `bin_count` bins of equal width.
  };

  Kind kind = Kind::automatic;
  Discretization discretization = Discretization::none;
  std::size_t bin_count = 0;  ///< 0 selects `ScaleOptions::bin_count`.
  /// The values in scale order, the cuts (numbers or ISO dates), or the items of a set. If empty,
  /// they are computed from the column.
  std::vector<std::string> values = {};
  std::filesystem::path file = {};  ///< The context file of a `custom` scale.
  bool allows_missing = false;      ///< An object may have no value.
  bool allows_unlisted = false;     ///< An object may have a value that is not in `values`.
  bool is_numeric = false;  ///< A nominal scale compares numbers (`2.0` equals `2`), not raw text.
  bool is_fixed = false;    ///< A value outside the scale is a scale violation, not an error.
  char item_separator = 0;  ///< Separates the items of a `set`; 0 to detect it.
  bool has_blank_no = false;  ///< The yes/no column has empty cells for no, as in a cross table.

  bool operator==(const Scale&) const = default;
};

/// Assigns a scale to a column.
struct ScaleChoice {
  std::string column;  ///< A name, a 1-based position, or `*` for all columns without a choice.
  Scale scale;
};

struct ScaleOptions {
  std::vector<ScaleChoice> choices = {};  ///< The last choice for a column takes precedence.
  std::size_t bin_count = 3;              ///< The default number of bins.
  bool dichotomic = false;                ///< Makes `dichotomic` the default for yes/no columns.
  /// `choices` were saved from an earlier batch. Nominal scales are extended with new values, and
  /// a column without a choice counts as missing for the earlier objects.
  bool is_update = false;
  /// The class column, as `COLUMN` or `COLUMN=VALUE`. Up to 20 integers in it are scaled nominally.
  std::string target = {};
  /// Returns the context for the `Scale::file` of a `custom` scale. `parse_scales` and `read_data`
  /// set it to a file reader if it is empty.
  std::function<Context(const std::filesystem::path&)> load_custom_context = {};
  /// Columns without a choice get no scale and no note, and the result may have no attribute.
  bool scales_only_choices = false;
  bool reports_evidence = false;       ///< Adds a note with the reason for each default scale.
  bool uses_legacy_inference = false;  ///< `read_data` copies it from `TableOptions`.
};

}  // namespace entail
