include(EntailFindLibrary)
entail_find_library(Zstd zstd.h zstd)
