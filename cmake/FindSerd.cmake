include(EntailFindLibrary)
entail_find_library(Serd serd/serd.h serd-0 serd-0)
