import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Loads the files in order, as Protégé would. Prints each one's number of logical axioms and its breaches of OWL 2 DL. */
class OwlProfile {
    public static void main(String[] files) throws Exception {
        var manager = OWLManager.createOWLOntologyManager();
        for (var file : files) {
            var ontology = manager.loadOntologyFromOntologyDocument(new File(file));
            System.out.println(ontology.getLogicalAxiomCount());
            new OWL2DLProfile().checkOntology(ontology).getViolations().forEach(System.out::println);
        }
    }
}
