// All that a program needs to find, prune and question rules, and to read and write them.
#pragma once

#include "entail/bases/base.hpp"
#include "entail/bases/prune.hpp"
#include "entail/formats/burmeister.hpp"
#include "entail/formats/data_file.hpp"
#include "entail/formats/dimacs.hpp"
#include "entail/formats/findings.hpp"
#include "entail/formats/html.hpp"
#include "entail/formats/json.hpp"
#include "entail/formats/rule_file.hpp"
#include "entail/formats/rule_table.hpp"
#include "entail/language/statement_text.hpp"
#include "entail/reasoning/reasoner.hpp"
#include "entail/validation/advisor.hpp"
#include "entail/validation/difference.hpp"
