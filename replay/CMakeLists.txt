foreach(layer history analysis report)
  add_subdirectory(${layer})
endforeach()
