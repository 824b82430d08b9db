include(EntailFindLibrary)
entail_find_library(Minizip minizip/unzip.h minizip)
