include(EntailFindLibrary)
entail_find_library(LibCSV csv.h csv)
