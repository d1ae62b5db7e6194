adjutant_test(api api_support)
