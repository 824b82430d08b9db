# Usage: Rscript arules_baseline.R FILE SEPARATOR MIN_COUNT MIN_CONFIDENCE
# Prints the number of non-redundant rules with a premise, and the seconds without R's start.
suppressMessages(library(arules))
arguments <- commandArgs(trailingOnly = TRUE)
start <- Sys.time()
baskets <- read.transactions(arguments[1], sep = arguments[2], quote = "")
parameter <- list(
  support = (as.numeric(arguments[3]) - 0.5) / length(baskets),
  confidence = as.numeric(arguments[4]), maxlen = 100, maxtime = 0
)
# A rule with an empty premise can make others redundant, so it is removed last.
rules <- apriori(baskets, parameter, control = list(verbose = FALSE))
count <- sum(!is.redundant(rules) & size(lhs(rules)) > 0)
cat(count, difftime(Sys.time(), start, units = "secs"), "\n")
