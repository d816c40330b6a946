terraform import portal_api.example 'example'
