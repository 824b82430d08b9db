// Writers for answers, certificates, validation reports and differences.
#pragma once

#include "entail/formats/answers.hpp"
#include "entail/formats/difference.hpp"
#include "entail/formats/report.hpp"
