entail_add_layer(entail_encoders
  src/attributes.cpp
  src/clause_writer.cpp
  src/encoder.cpp
  src/statement.cpp
  src/truth.cpp
  src/tseitin.cpp)
target_link_libraries(entail_encoders PUBLIC entail_solvers Boost::headers)
