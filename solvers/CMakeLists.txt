entail_add_layer(entail_solvers)
target_link_libraries(entail_solvers PRIVATE CaDiCaL::CaDiCaL)
