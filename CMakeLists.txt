cmake_minimum_required(VERSION 3.25)
project(adjutant VERSION 0.2.0 DESCRIPTION "The game journal for miniatures wargame clubs"
        LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CTest)
include(cmake/toolchain.cmake)
include(cmake/layers.cmake)

set(ADJUTANT_ENGINE_DIR "" CACHE PATH "A folder with an engine.js to use, instead of building one")
if(ADJUTANT_ENGINE_DIR)
  set(ADJUTANT_ENGINE ${ADJUTANT_ENGINE_DIR}/engine.js)
else()
  set(ADJUTANT_ENGINE ${PROJECT_BINARY_DIR}/engine/engine.js)
endif()

foreach(layer schemas journal rules lists replay club web api engine cli)
  add_subdirectory(${layer})
endforeach()
add_subdirectory(packaging)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
