add_subdirectory(http)
