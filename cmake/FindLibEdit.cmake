include(EntailFindLibrary)
entail_find_library(LibEdit histedit.h edit)
