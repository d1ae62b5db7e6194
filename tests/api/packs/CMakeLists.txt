adjutant_test(api_packs api_support)
