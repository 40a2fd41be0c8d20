from askance.pretrained.processes import serve

serve()
