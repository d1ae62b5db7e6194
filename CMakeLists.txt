cmake_minimum_required(VERSION 3.25)
project(adjutant VERSION 0.1.0 DESCRIPTION "The game journal for miniatures wargame clubs"
        LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CTest)
include(cmake/toolchain.cmake)
include(cmake/layers.cmake)

foreach(layer schemas journal rules replay web api cli)
  add_subdirectory(${layer})
endforeach()
add_subdirectory(packaging)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
