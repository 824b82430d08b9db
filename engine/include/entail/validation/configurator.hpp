#pragma once

#include <memory>
#include <stop_token>
#include <string_view>

#include "entail/validation/answers.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The state of an interactive configuration: the choices so far, and what they imply. Some model
/// always agrees with all choices. A step recomputes only what it can affect.
///
/// A name is an attribute or a condition, such as `age=37`. An unknown name throws `FileError`. A
/// call that is cancelled through `stop` throws `Stopped` and changes nothing. Not thread-safe;
/// copies are independent.
class Configurator {
 public:
  /// Throws `Contradiction` if `knowledge` has no model, and `Stopped` if `control.stop` cancels
  /// the initial analysis.
  explicit Configurator(KnowledgeBase knowledge, const Control& control = {});
  Configurator(const Configurator& other);
  Configurator(Configurator&& other) noexcept;
  Configurator& operator=(const Configurator&) = delete;
  Configurator& operator=(Configurator&& other) noexcept;
  ~Configurator();

  /// Each makes `name` true or false, in place of an earlier choice for it. Returns false, with no
  /// change, if the other choices exclude that.
  bool select_attribute(std::string_view name, const std::stop_token& stop = {});
  bool deselect_attribute(std::string_view name, const std::stop_token& stop = {});
  /// Removes the choice for `name`. Returns false, with no change, if there is none.
  bool retract_choice(std::string_view name, const std::stop_token& stop = {});
  /// Reverts the last of the above calls that returned true. Returns false if there is none.
  bool undo_step();

  /// Returns the state of `name`, which must occur in the knowledge or among the choices.
  [[nodiscard]] AttributeState get_state(std::string_view name) const;
  /// Returns the choices, and the attributes that they force and rule out.
  [[nodiscard]] Consequences get_consequences() const;

  /// Returns why `name` is forced or ruled out. After cancellation, `possible` is `unknown`.
  AttributeExplanation explain_attribute(std::string_view name, const std::stop_token& stop = {});
  /// Returns a subset-minimal model that agrees with the choices. After cancellation, `possible` is
  /// `unknown`.
  Completion find_completion(const std::stop_token& stop = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace entail
